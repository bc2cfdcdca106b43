id: schema/ancient-dates
title: Old dates need a calendar rebase mode
category: input-config
explanation: >-
  Spark 3 changed calendars, so dates before 1582 and timestamps before 1900 mean different days to it and to Spark 2 or
  old Hive. Spark will not guess. The value is often a placeholder, such as the year 1.
headline: The data has dates before 1582 or timestamps before 1900, and Spark must be told which calendar they are in
retry: fails-again
values:
  setting: ['(spark\.sql\.[\w.]+RebaseModeIn\w+)']
signatures:
  - says: [_ANCIENT_DATETIME, dates before 1582-10-15, SparkUpgradeException*RebaseModeIn]
    shows: >-
      SparkUpgradeException: writing dates before 1582-10-15 can be dangerous. You can set
      spark.sql.parquet.int96RebaseModeInWrite to 'LEGACY'
fixes:
  - text: >-
      If only Spark 3 or later writes and reads these files, set [{setting}|the rebase mode that the error names] to
      CORRECTED, at submit time.
    set:
      '{setting}': CORRECTED
  - text: If Spark 2 or old Hive wrote them or will read them, use LEGACY instead.
    set:
      '{setting}': LEGACY
  - text: If the dates are placeholders, turn them into nulls.
