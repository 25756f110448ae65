"""What a campaign keeps about members and cards, around the games' own records."""
