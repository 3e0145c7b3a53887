"""PettingZoo and Gymnasium environments for the games. They need `burncard[rl]`, and no Django."""

try:
    from games.envs.adapter import as_strategy
    from games.envs.parallel import parallel_env
    from games.envs.single import single_env
except ModuleNotFoundError as error:
    error.add_note('The environments need an extra: pip install "burncard[rl]"')
    raise

__all__ = ["as_strategy", "parallel_env", "single_env"]
