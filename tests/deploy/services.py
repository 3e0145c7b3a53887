"""The servers that stand around a production site: nginx, PgBouncer, and Redis over TLS."""

import os
import re
import shutil
import socket
import subprocess
from urllib.parse import urlsplit

from django.conf import settings

from config.stack.process import HOST, Process, free_port
from tests.deploy.unprivileged import NOT_AS_ROOT, hand_over


def program(name):
    return shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")


def certificate(folder):
    """Self-signed, so the one file is also the authority that clients must trust."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    command += [
        "-subj",
        "/CN=localhost",
        "-addext",
        f"subjectAltName=IP:{HOST}",
        "-out",
        cert,
        "-keyout",
        key,
    ]
    subprocess.run(command, check=True, capture_output=True)
    hand_over(key)
    return cert, key


def listening(name, command, folder, port):
    def accepts():
        with socket.socket() as probe:
            return probe.connect_ex((HOST, port)) == 0

    command = [*NOT_AS_ROOT, *command]
    return Process(name, command, log=folder / f"{name}.log", is_ready=accepts, popen_options={"cwd": folder})


def nginx(folder, cert, key, webs, plain_port, tls_port):
    """The manual's own configuration, with this test's ports and files."""
    [site] = re.findall(r"```nginx\n(.*?)```", (settings.ASSETS_DIR / "docs/deployment.md").read_text(), re.S)
    ours = {
        "listen 80;": f"listen {HOST}:{plain_port};",
        "listen 443 ": f"listen {HOST}:{tls_port} ",
        "/etc/ssl/burncard/fullchain.pem": cert,
        "/etc/ssl/burncard/privkey.pem": key,
        "127.0.0.1:8000;": f"{urlsplit(webs[0].url).netloc};",
        "127.0.0.1:8001;": f"{urlsplit(webs[1].url).netloc};",
    }
    for theirs, replacement in ours.items():
        assert theirs in site
        site = site.replace(theirs, str(replacement))
    spools = "".join(
        f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {spools}\n{site} }}")
    return listening(
        "nginx", [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"], folder, tls_port
    )


def pgbouncer(folder, database_url):
    """With few connections, used in turn, so that nothing can count on keeping one."""
    database, port = urlsplit(database_url), free_port()
    (folder / "users.txt").write_text(f'"{database.username}" "{database.password}"\n')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host={HOST} port={database.port} timezone=UTC\n"
        f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = scram-sha-256\nauth_file = users.txt\npool_mode = transaction\n"
        "default_pool_size = 6\nserver_round_robin = 1\n"
    )
    server = listening("pgbouncer", [program("pgbouncer"), "pgbouncer.ini"], folder, port)
    server.url = database_url.replace(f":{database.port}/", f":{port}/")
    return server


def redis_over_tls(folder, cert, key):
    port = free_port()
    command = ["redis-server", "--bind", HOST, "--port", "0", "--tls-port", str(port), "--save", ""]
    command += ["--tls-cert-file", cert, "--tls-key-file", key, "--tls-auth-clients", "no"]
    server = listening("redis", command, folder, port)
    server.url = f"rediss://{HOST}:{port}/0"
    return server
