from config.settings.environment import env

SECRET_KEY = env.str("SECRET_KEY", "replaced by a generated key")
ALLOWED_HOSTS = env.list("ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
