"""SPRAWL: skirmishes between squads, on pools of d10s."""
