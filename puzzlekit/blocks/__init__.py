"""The blocks that rules and generators on a grid are made of: placements, rooms, rays and loops through cells."""
