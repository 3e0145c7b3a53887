from tests.upgrade.saved_site import SavedSite

release = SavedSite("40e3e62")
second_release = SavedSite("f77bfc6")
