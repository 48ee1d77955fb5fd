import LaunchModel
import LaunchText

/// Turns model identifiers such as `iPhone15,2` into product names.
enum PhoneNames {
  /// By the numbers of the model identifier.
  private static let iPhones = [
    "8,1": "6s", "8,2": "6s Plus", "8,4": "SE", "9,1": "7", "9,3": "7", "9,2": "7 Plus", "9,4": "7 Plus", "10,1": "8",
    "10,4": "8",
    "10,2": "8 Plus", "10,5": "8 Plus", "10,3": "X", "10,6": "X", "11,2": "XS", "11,4": "XS Max", "11,6": "XS Max",
    "11,8": "XR",
    "12,1": "11", "12,3": "11 Pro", "12,5": "11 Pro Max", "12,8": "SE (2020)", "13,1": "12 mini", "13,2": "12",
    "13,3": "12 Pro",
    "13,4": "12 Pro Max", "14,4": "13 mini", "14,5": "13", "14,2": "13 Pro", "14,3": "13 Pro Max", "14,6": "SE (2022)",
    "14,7": "14", "14,8": "14 Plus", "15,2": "14 Pro", "15,3": "14 Pro Max", "15,4": "15", "15,5": "15 Plus",
    "16,1": "15 Pro",
    "16,2": "15 Pro Max", "17,3": "16", "17,4": "16 Plus", "17,1": "16 Pro", "17,2": "16 Pro Max", "17,5": "16e",
    "18,3": "17", "18,1": "17 Pro", "18,2": "17 Pro Max", "18,4": "Air",
  ]

  /// `iPhone XR` for `iPhone11,8`. Any other text stays as it is.
  static func name(of model: String) -> String {
    (model.hasPrefix("iPhone") ? iPhones[String(model.dropFirst(6))] : nil).map { "iPhone " + $0 } ?? model
  }

  /// `iPhone 11 and older`, if all the `others` have a later chip. Otherwise the first few names.
  static func list(_ models: [String], others: [String]) -> String {
    func chip(_ model: String) -> Int? {
      model.hasPrefix("iPhone") ? Version.major(of: String(model.dropFirst(6))) : nil
    }
    let chips = models.compactMap(chip)
    if models.count > 1, chips.count == models.count, let newest = chips.max(),
      others.allSatisfy({ chip($0) ?? .max > newest }),
      let family = models.filter({ chip($0) == newest }).map(name).min(by: { ($0.count, $0) < ($1.count, $1) })
    {
      return family + " and older"
    }
    let names = models.map { name(of: $0).shortened(to: 30) }.withoutRepeats
    return (names.count > 4 ? names.prefix(3) + ["\(names.count - 3) other models"] : names).inProse
  }
}

extension [String] {
  /// `a, b and c`.
  var inProse: String { count < 2 ? joined() : dropLast().joined(separator: ", ") + " and " + self[count - 1] }
}
