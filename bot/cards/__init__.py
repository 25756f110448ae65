"""What replies show, knowing no front end."""
