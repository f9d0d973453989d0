from playwright.sync_api import expect

HOE, VEST, MONEY, PEDDLER = 1, 101, 1000, 3


def give(stack, player, item_id, count):
    gift = [{"itemId": item_id, "count": count}]
    request = {
        "playerId": player.id,
        "requestId": f"gift-{item_id}",
        "reason": "gift",
        "give": gift,
    }
    stack.call("inventory.v1.InventoryService/Transact", request)


def test_a_vest_is_bought_worn_and_sold_back(sample, enter):
    ada = enter(sample, "Ada")
    give(sample, ada, MONEY, 70)
    ada.talk_to(PEDDLER)
    ada.click("Shop")
    ada.click("Buy", row="Quilted Vest")
    expect(ada["#status .chip"]).to_have_text("10")

    ada.press("KeyB")
    ada.click("Equip", row="Quilted Vest")
    expect(ada["#sheet"]).to_contain_text("Defence 2")
    ada.click("Take off")
    expect(ada["#sheet"]).to_contain_text("Defence 0")

    ada.press("Escape")
    ada.talk_to(PEDDLER)
    ada.click("Shop")
    ada.click("Sell", row="Quilted Vest")
    expect(ada["#status .chip"]).to_have_text("40")


def test_what_does_not_fit_waits_in_the_mail(sample, enter):
    ada = enter(sample, "Ada")
    give(sample, ada, HOE, 20)
    ada.press("KeyB")
    expect(ada["#sheet"]).to_contain_text("20 / 20 slots")
    ada.click("Discard", row="Hoe")
    ada.click("Discard one?")
    expect(ada["#sheet"]).to_contain_text("19 / 20 slots")
    ada.press("KeyM")
    ada.click("Take")
    expect(ada["#sheet"]).to_contain_text("No mail")
