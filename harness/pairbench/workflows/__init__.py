"""Jobs that plan runs, do them, and judge what they gave."""
