import pytest

from tests.road_crew import BO, MAKE_ADA, MAKE_CY


@pytest.fixture
async def crew(table):
    """Ada drives the Getaway, a Car, with Cy beside her. Bo, an NPC, drives the Cruiser."""
    await table("/campaign gm member:gm", "as Ada", MAKE_ADA, "/vehicle add Car name:Getaway")
    await table("press Take the controls", "as Cy", MAKE_CY, "press Ride along")
    await table("/gear give Pistol", "as gm", f"/npc add name:Bo tier:notable stats:{BO}")
    await table("/vehicle add Sports Car name:Cruiser", "/vehicle enter Cruiser character:Bo")
    return table
