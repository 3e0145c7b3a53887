"""The load benchmark and the fault drill. Both play real games against a throwaway stack on loopback."""
