"""The same app, served to browsers. Each player has a process and a folder of their own."""
