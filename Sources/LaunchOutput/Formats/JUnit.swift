/// A result that passes or fails, and that a CI system can therefore show as tests.
package protocol Gate: Presentable {
  static var suiteName: String { get }
  var testCases: [TestCase] { get }
}

package struct TestCase {
  enum Outcome: Equatable { case passed, failed, skipped }

  let name: String
  let outcome: Outcome
  let message: String
}

extension Gate {
  package var junit: String {
    let cases = testCases
    let failures = cases.count { $0.outcome == .failed }
    let skipped = cases.count { $0.outcome == .skipped }
    let counts = #"tests="\#(cases.count)" failures="\#(failures)" errors="0" skipped="\#(skipped)""#
    let elements = cases.map { test in
      let message = test.message.forHTML
      let content =
        switch test.outcome {
        case .passed: "<system-out>\(message)</system-out>"
        case .failed: #"<failure message="\#(message)">\#(message)</failure>"#
        case .skipped: #"<skipped message="\#(message)"/>"#
        }
      return
        #"    <testcase classname="launchdb.\#(Self.suiteName)" name="\#(test.name.forHTML)">\#(content)</testcase>"#
        + "\n"
    }
    return """
      <?xml version="1.0" encoding="UTF-8"?>
      <testsuites \(counts)>
        <testsuite name="launchdb \(Self.suiteName)" \(counts)>
      \(elements.joined())  </testsuite>
      </testsuites>

      """
  }
}
