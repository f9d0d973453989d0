"""What the public cannot reach, though operators can."""

import json
import os

import pytest
from door import FRONT, NODES, ROOM, SERVICE_TOKEN, curl, log_in, methods, private

CADDYS_REFUSAL = (404, "not found")
PLAYERS_SERVICES = (ROOM, "madang.quest.v1.QuestService", "madang.inventory.v1.InventoryService")
GET_INVENTORY = "/v1/madang.inventory.v1.InventoryService/GetInventory"
GRPC = ["-H", "content-type: application/grpc", "-H", "te: trailers", "-d", ""]

every_door = pytest.mark.parametrize("door", [FRONT, *NODES], ids=["front", "room-1", "room-2"])


@every_door
@pytest.mark.parametrize(
    "path, port", [("/console", 3), ("/console/index.html", 3), ("/metrics", 4), ("/readyz", 4)]
)
def test_operators_pages(door, path, port):
    assert curl(f"http://{private(port)}{path}", token=SERVICE_TOKEN)[0] == 200
    assert curl(f"https://{door}{path}", token=SERVICE_TOKEN) == CADDYS_REFUSAL
    # Caddy and the node must not read one path in two ways.
    for other in (f"/game/..{path}", f"/game/%2e%2e{path}", f"{path}/../game/", f"{path}?/play"):
        assert curl(f"https://{door}{other}", token=SERVICE_TOKEN)[0] == 404


@every_door
def test_of_grpc_only_the_room_service_is_public(door):
    standard = [
        "grpc.health.v1.Health/Check",
        "grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
    ]
    called = [*methods(), *standard]
    passed = [
        method
        for method in called
        if curl(f"https://{door}/{method}", *GRPC, token=SERVICE_TOKEN) != CADDYS_REFUSAL
    ]
    assert passed == [method for method in called if method.startswith(ROOM)]
    assert 0 < len(passed) < len(called) - len(standard)


@every_door
def test_no_method_takes_a_service_token_through_the_gateway(door):
    for method in methods():
        if method.endswith(("/Play", "/Watch")):
            continue
        status, body = curl(f"https://{door}/v1/{method}", "-d", "{}", token=SERVICE_TOKEN)
        if method.startswith(PLAYERS_SERVICES):
            assert (status, json.loads(body)["reason"]) == (403, "PLAYER_TOKEN_REQUIRED"), method
        else:
            assert (status, body) == CADDYS_REFUSAL, method


@pytest.mark.parametrize("header", ["Madang-Door;", "Madang-Door: no", "Connection: Madang-Door"])
def test_a_client_cannot_take_off_the_mark_of_the_public_door(header):
    request = ["--http1.1", "-H", header, "-d", '{"playerId":"ada"}']
    assert curl(f"https://{FRONT}{GET_INVENTORY}", *request, token=SERVICE_TOKEN)[0] == 403


@pytest.mark.parametrize("port", [3, 13])
def test_operators_use_service_tokens_on_loopback(port):
    url = f"http://{private(port)}{GET_INVENTORY}"
    assert curl(url, "-d", '{"playerId":"ada"}', token=SERVICE_TOKEN)[0] == 200


@every_door
def test_a_player_reads_only_their_own(door):
    me = log_in()
    for player, status in (me["playerId"], 200), ("ada", 403):
        request = json.dumps({"playerId": player})
        assert curl(f"https://{door}{GET_INVENTORY}", "-d", request, token=me["token"])[0] == status


def test_plain_http_only_points_to_https():
    url = f"http://localhost:{os.environ['MADANG_REDIRECT_PORT']}/play"
    status, head = curl(url, "--head")
    assert status == 308 and "Location: https://localhost/play" in head
