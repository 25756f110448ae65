"""The people of the vehicle and chase tests. Each drives against 13 and has 11 stress."""

_SCORES = "Agility 9, Brawn 8, Coordination 10, Insight 8, Reason 8, Will 9, Move 3, Survive 2"
ADA = BO = f"{_SCORES}, Operate 3, Fight 1"
CY = f"{_SCORES}, Operate 3, Fight 3"
MAKE_ADA = f"/character new name:Ada stats:{ADA}"
MAKE_CY = f"/character new name:Cy stats:{CY}"


async def seat_the_crew(table):
    """Ada drives the Getaway, a Car, with Cy beside her. Bo, an NPC, drives the Cruiser."""
    await table("/campaign gm member:gm", "as Ada", MAKE_ADA, "/vehicle add Car name:Getaway")
    await table("press Take the controls", "as Cy", MAKE_CY, "press Ride along")
    await table("/gear give Pistol", "as gm", f"/npc add name:Bo tier:notable stats:{BO}")
    await table("/vehicle add Sports Car name:Cruiser", "/vehicle enter Cruiser character:Bo")
