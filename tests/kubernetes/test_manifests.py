"""deploy/kubernetes, installed as docs/operations.md says, and the pods that come of it."""

import base64
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from control_plane import control_plane, eventually, get, kubectl

ROOT = Path(__file__).resolve().parents[2]
MADANG = os.environ.get("MADANG", ROOT / "build/bin/madang")
os.environ["PATH"] = f"{ROOT}/build/tools/bin:{os.environ['PATH']}"
APPLY = ["apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", "-"]
APPS = ["door", "inventory", "inventory", "quest", "quest", "redis", "room", "room"]


def madang(*words):
    return subprocess.check_output([MADANG, *words], text=True)


class Manifests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.enterClassContext(control_plane(cls.folder))
        (cls.folder / "deploy").symlink_to(ROOT / "deploy")
        (cls.folder / "my-game").symlink_to(ROOT / "content")
        reader = [ROOT / "tests/support/doc-commands", "operations", "Install"]
        commands = b"DATABASE=host=database.example.com\n" + subprocess.check_output(reader)
        subprocess.run(["bash", "-ec", commands], cwd=cls.folder, check=True)
        cls.text = kubectl("kustomize", ROOT / "deploy/kubernetes").stdout

        # The namespace admits only pods of the restricted level.
        eventually("every pod to be admitted", lambda: len(get("pods")) >= len(APPS))
        cls.pods = get("pods")
        cls.data = {name: each["data"] for name, each in get("configmaps").items()} | {
            name: {key: base64.b64decode(value).decode() for key, value in each["data"].items()}
            for name, each in get("secrets").items()
        }

    def containers(self):
        for pod in self.pods.values():
            for container in pod["spec"].get("initContainers", []) + pod["spec"]["containers"]:
                yield pod, container

    def environment(self, pod, container):
        """As a kubelet would make it, but a reference to what is missing is a KeyError."""
        values = {}
        for entry in container.get("env", []):
            if "value" in entry:
                value = re.sub(r"\$\((\w+)\)", lambda found: values[found[1]], entry["value"])
            elif field := entry["valueFrom"].get("fieldRef"):
                value = pod["metadata"][field["fieldPath"].removeprefix("metadata.")]
            else:
                [source] = entry["valueFrom"].values()
                value = self.data[source["name"]][source["key"]]
            values[entry["name"]] = value
        return values

    def selected(self, labels):
        pods = self.pods.values()
        return [pod for pod in pods if labels.items() <= pod["metadata"]["labels"].items()]

    def test_they_pass_strict_validation_without_a_warning(self):
        answer = kubectl(*APPLY, text=self.text)
        self.assertEqual((answer.returncode, answer.stderr), (0, ""))
        self.assertCountEqual(
            [pod["metadata"]["labels"]["app"] for pod in self.pods.values()], APPS
        )

    def test_broken_ones_are_refused(self):
        for right, wrong, complaint in [
            ("readinessProbe:", "readynessProbe:", "unknown field"),
            ("containerPort: 7401", "containerPort: 74010", "between 1 and 65535"),
            ("runAsNonRoot: true", "runAsNonRoot: false", "PodSecurity"),
        ]:
            answer = kubectl(*APPLY, text=self.text.replace(right, wrong))
            self.assertNotEqual(answer.returncode, 0, wrong)
            self.assertIn(complaint, answer.stderr)

    def test_the_namespace_refuses_a_pod_that_is_not_restricted(self):
        answer = kubectl("-n", "madang", "run", "plain", "--image=none", "--dry-run=server")
        self.assertRegex(answer.stderr, 'forbidden: violates PodSecurity "restricted')

    def test_no_secret_has_a_default(self):
        self.assertNotRegex(self.text, r"kind: Secret|optional: true")

    def test_what_pods_mount_is_there(self):
        for pod in self.pods.values():
            for volume in pod["spec"].get("volumes", []):
                if source := volume.get("secret") or volume.get("configMap"):
                    self.assertIn(source.get("secretName") or source["name"], self.data)

    def test_madang_knows_every_argument_and_variable(self):
        checked = 0
        for pod, container in self.containers():
            variables = [name for name in self.environment(pod, container) if "MADANG" in name]
            if "/madang:" not in container["image"]:
                self.assertEqual(variables, [])
                continue
            command, *arguments = container["args"]
            usage = madang(command, "--help")
            for variable in variables:
                self.assertIn(f"[{variable}]", usage)
            for argument in arguments:
                self.assertIn(argument.split("=")[0], re.findall(r"[\w-]+", usage))
            checked += 1
        self.assertEqual(checked, 12)

    def test_each_room_node_has_the_address_that_caddy_serves(self):
        [caddyfile] = [data["Caddyfile"] for data in self.data.values() if "Caddyfile" in data]
        door = self.pods["door-0"]
        suffix = self.environment(door, door["spec"]["containers"][0])["NODE_SUFFIX"]
        rooms = {pod["metadata"]["name"]: pod for pod in self.selected({"app": "room"})}
        self.assertEqual(list(rooms), re.findall(r"^import node (\S+)", caddyfile, re.MULTILINE))
        for name, pod in rooms.items():
            settings = self.environment(pod, pod["spec"]["containers"][0])
            self.assertEqual(settings["MADANG_PUBLIC_URL"], f"wss://{name}.play.example.com/play")
            self.assertEqual(settings["MADANG_PUBLIC_ADDRESS"], f"{name}.play.example.com:443")
            self.assertEqual(f"{pod['spec']['hostname']}.{pod['spec']['subdomain']}", name + suffix)

    def test_a_room_node_has_longer_to_stop_than_it_drains(self):
        [drain] = re.findall(r"--drain-seconds \w+=(\d+)", madang("serve", "--help"))
        grace = self.pods["room-1"]["spec"]["terminationGracePeriodSeconds"]
        self.assertGreaterEqual(grace, int(drain) + 30)

    def test_services_lead_to_ports_and_only_the_door_is_public(self):
        services = {name: each["spec"] for name, each in get("services").items()}
        for name, service in services.items():
            ports = self.selected(service["selector"])[0]["spec"]["containers"][0]["ports"]
            for port in service["ports"]:
                self.assertIn(port["targetPort"], [each["containerPort"] for each in ports], name)
            self.assertEqual(service["type"], "LoadBalancer" if name == "door" else "ClusterIP")
        for name in "quest", "inventory", "room-nodes":
            self.assertEqual(services[name]["clusterIP"], "None")

    def test_budgets_and_policies_select_pods(self):
        def counts():
            budgets = get("poddisruptionbudgets")
            return {name: each["status"]["expectedPods"] for name, each in budgets.items()}

        eventually("the budgets", lambda: counts() == {"inventory": 2, "quest": 2, "room": 2})
        for name, policy in get("networkpolicies").items():
            rules = policy["spec"].get("ingress", [])
            for part in [
                policy["spec"],
                *(peer for rule in rules for peer in rule.get("from", [])),
            ]:
                labels = part.get("podSelector", {}).get("matchLabels", {})
                self.assertTrue(self.selected(labels), name)

    def test_madang_reads_the_game_and_the_keys_as_a_kubelet_lays_them_out(self):
        for name in "madang-game", "madang-keys":
            mount = self.folder / name
            (mount / "..version").mkdir(parents=True)
            (mount / "..data").symlink_to("..version")
            for file, text in self.data[name].items():
                (mount / "..version" / file).write_text(text)
                (mount / file).symlink_to(f"..data/{file}")
        self.assertEqual(
            madang("check", self.folder / "madang-game"), madang("check", ROOT / "content")
        )
        self.assertIn("key 1 signs", madang("keys", "list", "--keys", self.folder / "madang-keys"))
