"""How often the scripted caller answers an agent's turn rightly, whatever its wording."""
