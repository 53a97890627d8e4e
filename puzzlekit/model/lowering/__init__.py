"""From declared rules to the flat program that backends read."""
