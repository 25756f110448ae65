async def test_a_button_edits_its_card_and_works_after_a_restart(server):
    card = await server.slash(server.gm, "threat add", amount=2)
    await server.restart()
    await server.press(server.gm, card, "+1")
    assert card.text.endswith("Momentum 0/6 · Threat 3")


async def test_a_refusal_is_private_and_leaves_the_card(server):
    card = await server.slash(server.gm, "momentum show")
    refusal = await server.press(server.gm, card, "-1")
    assert refusal.private
    assert "Momentum is 0" in refusal.text
    await server.press(server.gm, refusal, "Pay 1 Threat")
    assert (await server.slash(server.gm, "threat show")).text.endswith("Threat 1")
