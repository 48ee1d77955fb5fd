import Testing

@testable import LaunchTestSupport

/// A slip in an event that is still stored, and that only the summary can show.
@Suite struct TypoTests {
  private func summary(of fields: String...) throws -> String {
    let lines = (["\"name\":\"didFinishLaunching\""] + fields).enumerated().map { second, fields in
      #"{"type":"lifecycle","ts":"2026-03-01T10:00:0\#(second)Z","process":"p7",\#(fields)}"#
    }
    let outcome = try Workspace().run("ingest", input: lines.joined(separator: "\n"))
    #expect(outcome.code == 0)
    return outcome.errors
  }

  @Test(arguments: ["didBecomActive", "sceneDidBecomActive", "applicationDidBecomeActiv", "app.did.become.activ"])
  func aMisspeltCallbackIsNamed(name: String) throws {
    let summary = try summary(of: #""name":"\#(name)""#)
    #expect(summary.contains(#"not being callbacks that launchdb knows: "\#(name)"."#))
  }

  @Test func eachNameIsGivenOnceWithTheLikeliestMeaning() throws {
    let summary = try summary(of: #""name":"cartLoaded""#, #""name":"firstFrme""#, #""name":"firstFrme""#)
    #expect(summary.contains(#": "cartLoaded", "firstFrme". Did you mean firstFrame?"#))
  }

  @Test func namesThatMeanSomethingAreNotNamed() throws {
    let summary = try summary(
      of: #""name":"opened","route":"direct""#, #""name":"link","url":"shop://cart""#, #""name":"Ready""#,
      #""name":"handoff","activity_type":"com.example.view""#, #""name":"scene_did_become_active""#)
    #expect(!summary.contains("not being callbacks"))
  }

  @Test func aSecretInANameIsNotPrinted() throws {
    let summary = try summary(of: #""name":"signed in as ann@example.com""#)
    #expect(summary.contains("not being callbacks"))
    #expect(!summary.contains("ann@example.com"))
  }

  @Test func aMisspeltKeyIsNamed() throws {
    #expect(try summary(of: #""name":"openURL","urll":"shop://cart""#).contains(#": "urll". Did you mean url?"#))
  }
}
