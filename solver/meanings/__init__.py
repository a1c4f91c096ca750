"""What words mean, from WordNet, and clues that do not give them away."""
