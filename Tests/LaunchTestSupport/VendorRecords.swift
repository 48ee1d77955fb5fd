/// A Segment event from a step such as `250 Application Opened|"from_background":false`.
func segmentEvent(_ step: String, os: String = "iOS", padding: Int = 0) -> String {
  let parts = step.split(separator: "|").map(String.init)
  let words = parts[0].split(separator: " ", maxSplits: 1)
  let stamp = Int(words[0]).map(time) ?? "yesterday"
  return #"{"type":"track","event":"\#(words[1])","messageId":"m\#(words[0])","timestamp":"\#(stamp)","#
    + #""anonymousId":"ANON-1","properties":{\#(parts.dropFirst().joined())},"#
    + #""context":{"os":{"name":"\#(os)","version":"17.4"},"traits":{"email":"pat@example.com"},"#
    + #""note":"\#(String(repeating: "x", count: padding))"}}"#
}

func metricKitPayload(day: Int = 1, version: String = "1.0", bound: String = "1,000 ms", padding: Int = 0) -> String {
  let buckets =
    #""1":{"bucketStart":"\#(bound)","bucketEnd":"1010 ms","bucketCount":1},"#
    + #""0":{"bucketStart":"100 ms","bucketEnd":"110 ms","bucketCount":8},"#
    + #""2":{"bucketStart":"90,000 ms","bucketEnd":"90,010 ms","bucketCount":2}"#
  return
    #"{"appVersion":"\#(version)","timeStampBegin":"2026-03-0\#(day) 00:00:00","timeStampEnd":"2026-03-0\#(day) 23:59:00","#
    + #""metaData":{"osVersion":"iPhone OS 17.4 (21E219)","deviceType":"iPhone15,2"},"#
    + #""note":"\#(String(repeating: "x", count: padding))","#
    + #""applicationLaunchMetrics":{"histogrammedTimeToFirstDrawKey":{"histogramValue":{\#(buckets)}}}}"#
}

func sentryTransaction(_ number: Int, data: String = "", measurement: String? = #""value":400"#, spans: String = "")
  -> String
{
  #"{"type":"transaction","event_id":"e\#(number)","start_timestamp":\#(1_772_442_000 + number).5,"#
    + (measurement.map { #""measurements":{"app_start_warm":{\#($0)}},"# } ?? "")
    + #""user":{"email":"pat@example.com"},"contexts":{"trace":{"data":{\#(data)}}},"spans":[\#(spans)]}"#
}

let sentryHeader = #"{"sent_at":"2026-03-02T09:00:00Z","sdk":{"name":"sentry.cocoa","version":"9.4.0"}}"# + "\n"
