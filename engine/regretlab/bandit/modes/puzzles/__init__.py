"""One position from a game, and one question: which arm now?"""
