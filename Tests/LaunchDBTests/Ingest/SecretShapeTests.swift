import LaunchModel
import Testing

@Suite struct SecretShapeTests {
  @Test(arguments: [
    ("/u/pat@example.com/orders", "/u/REDACTED/orders"), ("/u/pat%2Bshop%40example.co.uk", "/u/REDACTED"),
    ("/in/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", "/in/REDACTED"),
    ("/?to=pat@example.com&n=1", "/?to=REDACTED&n=1"),
    ("/s/q8Zk3Lm9Xc2Vb7Nw1Rt5Yh4Jd6Fg0PaSeUi", "/s/REDACTED"), ("/reset/9f8a7b6c5d4e3f2a1b0c", "/reset/REDACTED"),
    ("/?t=" + String(repeating: "9f86d081", count: 8), "/?t=REDACTED"),
  ])
  func aSecretIsKnownByItsShape(path: String, expected: String) {
    #expect(Secrets().redact(url: "https://shop.example" + path) == "https://shop.example" + expected)
  }

  @Test(arguments: [
    "/dp/B08N5WRWNW", "/p/550e8400-e29b-41d4-a716-446655440000", "/commit/9b0bd7d4c1a2e3f405162738495a6b7c8d9e0f1a",
    "/blog/2026/03/how-we-made-our-iPhone-15-app-start-2x-faster", "/track/4uLU6hMCjMI75M1A2tKUQC", "/@team/posts",
    "/?utm_campaign=BlackFriday2026_EmailBlast_US_VariantB", "/img/logo@2x.png", "/watch?v=dQw4w9WgXcQ",
    "/MensAirZoomPegasus40RunningShoesBlack", "/o/01ARZ3NDEKTSV4RRFFQ69G5FAV", "/login/forgotten-password-help",
  ])
  func whatPeopleGroupByStays(path: String) {
    #expect(Secrets().redact(url: "https://shop.example" + path) == "https://shop.example" + path)
  }

  @Test func aPropertyGoesOnlyIfItsNamePlainlyMeansASecret() {
    let kept = #""country_code":"DE","has_password":true,"session_count":3"#
    let line = launchLine(1, #""route":"push","properties":{"accessToken":"a","user":{"email":"b"},\#(kept)}"#)
    let expected = #"{"accessToken":"REDACTED",\#(kept),"user":{"email":"REDACTED"}}"#
    #expect(Reading(line).events.map(\.properties) == [expected])
    let exempt = Reading(line) { $0.secrets = Secrets(keeping: ["access_token"]) }
    #expect(exempt.events.first?.properties?.contains(#""accessToken":"a""#) == true)
  }
}
