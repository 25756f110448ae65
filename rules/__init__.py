"""The games themselves: no Discord, SQL, clock or global source of chance."""
