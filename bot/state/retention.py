"""How long things are kept. /privacy and docs/privacy.md state these."""

DAY_SECONDS = 24 * 60 * 60

# From the bot's removal to the deletion of a server's campaigns.
DEPARTED_DAYS = 30
# A card, and the roll behind it, goes only when it is both this old and this many entries back.
CARD_DAYS = 180
CARD_ENTRIES = 1000
RECEIPT_DAYS = 1
# An import's preview that nobody answers.
UPLOAD_SECONDS = 60 * 60
