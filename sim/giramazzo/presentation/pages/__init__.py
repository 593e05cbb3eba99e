"""What every study's page is made of."""
