"""The worker process and what it draws: math, images and diagrams."""
