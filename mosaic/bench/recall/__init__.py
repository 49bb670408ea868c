"""Can a model, or a search, still find what left the prompt?"""
