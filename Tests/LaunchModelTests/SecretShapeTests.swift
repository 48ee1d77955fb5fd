import LaunchModel
import LaunchSimulator
import Testing

@testable import LaunchTestSupport

@Suite struct SecretShapeTests {
  @Test(arguments: [
    ("/u/pat@example.com/orders", "/u/REDACTED/orders"), ("/u/pat%2Bshop%40example.co.uk", "/u/REDACTED"),
    ("/in/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln", "/in/REDACTED"),
    ("/?to=pat@example.com&n=1", "/?to=REDACTED&n=1"),
    ("/s/q8Zk3Lm9Xc2Vb7Nw1Rt5Yh4Jd6Fg0PaSeUi", "/s/REDACTED"), ("/reset/9f8a7b6c5d4e3f2a1b0c", "/reset/REDACTED"),
    ("/?t=" + String(repeating: "9f86d081", count: 8), "/?t=REDACTED"),
    ("/accounts/reset/MQ/c5q8xk-3f2a9b1c7d4e5f6a/", "/accounts/reset/MQ/REDACTED/"),
    (
      "/users/confirmation?t=550e8400-e29b-41d4-a716-446655440000&lang=pt-BR",
      "/users/confirmation?t=REDACTED&lang=pt-BR"
    ),
    ("/#/verifyEmail/482913?utm_campaign=fall26", "/#/verifyEmail/REDACTED?utm_campaign=fall26"),
    ("/login?t=q83vEjRW%2F3vEj%2B3%3D&next=/orders", "/login?t=REDACTED&next=/orders"),
    ("/?to=%2Finvite%2FX7K2QP&p=550e8400", "/?to=%2Finvite%2FREDACTED&p=550e8400"),
    ("/?a=b%3Fc%3Dd%253Ftoken%253Dx%2526e%26f&g=1", "/?a=b%3Fc%3Dd%253Ftoken%253DREDACTED%2526e%26f&g=1"),
    ("/?token=a%26b&pw=c&discount_code=d", "/?token=REDACTED&pw=REDACTED&discount_code=REDACTED"),
    ("/?s=%7B%22otp%22%3A%221%22%2C%22a%22%3A2%7D", "/?s=%7B%22otp%22%3A%22REDACTED%22%2C%22a%22%3A2%7D"),
    ("/u/pat%40example%2Ecom/pat@münchen.de", "/u/REDACTED/REDACTED"),
  ])
  func aSecretIsKnownByItsShape(path: String, expected: String) {
    #expect(Secrets().redact(url: "https://shop.example" + path) == "https://shop.example" + expected)
  }

  @Test(arguments: [
    "/dp/B08N5WRWNW", "/p/550e8400-e29b-41d4-a716-446655440000", "/commit/9b0bd7d4c1a2e3f405162738495a6b7c8d9e0f1a",
    "/blog/2026/03/how-we-made-our-iPhone-15-app-start-2x-faster", "/track/4uLU6hMCjMI75M1A2tKUQC", "/@team/posts",
    "/?utm_campaign=BlackFriday2026_EmailBlast_US_VariantB", "/img/logo@2x.png", "/watch?v=dQw4w9WgXcQ",
    "/MensAirZoomPegasus40RunningShoesBlack", "/o/01ARZ3NDEKTSV4RRFFQ69G5FAV", "/login/forgotten-password-help",
    "/s?country_code=DE&sortKey=price&token_type=bearer", "/p/Apple-iPhone15ProMax256GB-MU793LL-A2849",
    "/help/reset-password",
    "/e/checkoutV2ABTestVariantB2026Q1iOS", "/p/magic-keyboard/41234567", "/authors/550e8400",
    "/login?next=https://shop.example/cart",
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

  @Test(arguments: [20, 32, 43])
  func randomTokensGoFromALinkThatSignsIn(length: Int) {
    var random = Seeded(length)
    for alphabet in [
      "0123456789abcdef", "abcdefghijklmnopqrstuvwxyz0123456789",
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_",
    ] {
      let tokens = (0..<300).map { _ in String((0..<length).map { _ in random.pick(Array(alphabet)) }) }
      #expect(tokens.filter { Secrets().redact(url: "shop://reset/7/" + $0).contains($0) } == [])
    }
  }

  @Test func aKeptNameIsSparedByPruneAndByThePageAndAnotherIsNot() throws {
    let workspace = try Workspace()
    try workspace.run(
      "ingest", "--keep-param", "code", input: launchLine(1, #""route":"push","url":"a://b?code=SPRING""#))
    try workspace.run("ingest", "--keep-secrets", input: launchLine(2, #""route":"push","url":"a://b?token=LEAK""#))
    let page = try workspace.run("report", "--by", "query.code,query.token", "--format", "html").output
    #expect(page.contains("SPRING"))
    #expect(!page.contains("LEAK"))
    try workspace.run("prune", "--secrets")
    #expect(try workspace.rows("select url from launches") == ["a://b?code=SPRING", "a://b?token=REDACTED"])
  }

  @Test func linksThatDifferOnlyInASecretAreTwoScenarios() throws {
    let scenarios = try Scenario.all(
      urls: ["a://b?code=1", "a://b?code=2", "a://b?code=1"], from: [.cold], secrets: Secrets())
    #expect(scenarios.map(\.name) == ["direct", "a://b?code=REDACTED", "a://b?code=REDACTED (2)"])
  }
}
