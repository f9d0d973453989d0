"""A real etcd, kube-apiserver and controller manager on loopback. With no kubelet, no pod runs."""

import contextlib
import json
import os
import secrets
import socket
import subprocess
import time


def eventually(what, find):
    deadline = time.monotonic() + 120
    while not find():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.3)


def kubectl(*words, text=None):
    return subprocess.run(["kubectl", *words], input=text, text=True, capture_output=True)


def get(kind):
    """Madang's objects of that kind, by name."""
    answer = kubectl("-n", "madang", "get", kind, "-o", "json")
    assert answer.returncode == 0, answer.stderr
    return {item["metadata"]["name"]: item for item in json.loads(answer.stdout)["items"]}


def free_ports(count):
    with contextlib.ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


@contextlib.contextmanager
def server(folder, program, **flags):
    """Runs the program, and shows the end of its log if it ends by itself."""
    words = [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
    log = folder / f"{program}.log"
    with log.open("w") as file, subprocess.Popen([program, *words], stderr=file) as process:
        try:
            yield
        finally:
            if process.poll() is not None:
                print(log.read_text()[-2000:])
            process.kill()


@contextlib.contextmanager
def control_plane(folder):
    """Points kubectl at a new control plane, and at no other."""
    client, peer, api = free_ports(3)
    store, token, key = f"http://127.0.0.1:{client}", secrets.token_hex(), folder / "accounts.key"
    (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
    subprocess.run(["openssl", "genrsa", "-out", key], check=True)
    cluster = {
        "server": f"https://127.0.0.1:{api}",
        "certificate-authority": str(folder / "apiserver.crt"),
    }
    config = {
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "config").write_text(json.dumps(config))
    os.environ.update(KUBECONFIG=str(folder / "config"), KUBECACHEDIR=str(folder / "cache"))

    with (
        server(
            folder,
            "etcd",
            data_dir=folder / "etcd",
            listen_client_urls=store,
            advertise_client_urls=store,
            listen_peer_urls=f"http://127.0.0.1:{peer}",
        ),
        server(
            folder,
            "kube-apiserver",
            etcd_servers=store,
            bind_address="127.0.0.1",
            advertise_address="127.0.0.1",
            endpoint_reconciler_type="none",
            secure_port=api,
            cert_dir=folder,
            token_auth_file=folder / "tokens",
            authorization_mode="RBAC",
            service_cluster_ip_range="10.96.0.0/24",
            service_account_issuer="https://localhost",
            service_account_key_file=key,
            service_account_signing_key_file=key,
        ),
    ):
        eventually("kube-apiserver", lambda: kubectl("get", "--raw", "/readyz").stdout == "ok")
        with server(
            folder,
            "kube-controller-manager",
            kubeconfig=folder / "config",
            controllers="serviceaccount,deployment,replicaset,statefulset,disruption",
            leader_elect="false",
            secure_port=0,
        ):
            yield
