/// The keys of MetricKit's JSON that are uploaded and read.
package let metricKitKeys = [
  "applicationLaunchMetrics", "appVersion", "metaData", "multipleAppVersions", "timeStampBegin", "timeStampEnd",
]
