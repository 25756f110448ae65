"""Cards for items, inventories and acquisitions."""
