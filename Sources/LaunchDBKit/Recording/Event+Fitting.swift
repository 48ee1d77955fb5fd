import LaunchModel

extension Event {
  /// The event's line, within `limit` bytes. What matters least to a launch is given up first, and the line says so.
  func json(fitting limit: Int) -> String {
    var event = self
    var line = json()
    var room = limit
    while line.utf8.count > limit, room > 0 {
      func cut(_ text: String?) -> String? {
        text.map { String(String.UnicodeScalarView($0.unicodeScalars.prefix(room))) }
      }
      event.properties = #"{"truncated":true}"#
      event.url = cut(event.url)
      event.detail = cut(event.detail)
      event.attributes.ownName = cut(event.attributes.ownName)
      event.attributes.activityType = cut(event.attributes.activityType)
      if room < 64 {
        for label in Label.allCases { event.labels[label] = cut(event.labels[label]) }
        event.attributes.route = cut(event.attributes.route?.name).map(Route.init(stored:))
      }
      line = event.json()
      room /= 2
    }
    return line
  }
}
