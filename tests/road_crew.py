"""The people of the vehicle and chase tests. Each drives against 13 and has 11 stress."""

_SCORES = "Agility 9, Brawn 8, Coordination 10, Insight 8, Reason 8, Will 9, Move 3, Survive 2"
ADA = BO = f"{_SCORES}, Operate 3, Fight 1"
CY = f"{_SCORES}, Operate 3, Fight 3"
MAKE_ADA = f"/character new name:Ada stats:{ADA}"
MAKE_CY = f"/character new name:Cy stats:{CY}"
