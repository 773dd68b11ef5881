"""Who is an admin, what they did, and their invitations."""
