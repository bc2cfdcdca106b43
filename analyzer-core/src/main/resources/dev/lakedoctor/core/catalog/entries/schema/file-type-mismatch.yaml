id: schema/file-type-mismatch
title: Stored files hold a column in another type than the reader expects
category: input-config
explanation: >-
  Files of different ages disagree on a column's physical type. The write that did it succeeded, so the job that fails
  is not the one at fault.
headline: >-
  A stored file holds [{column}|a column] [as {found}|in another type], where the reader expects [{expected}|a different
  one]
retry: fails-again
values:
  column: ['[Cc]olumn:? \[([^\]]+)\]']
  found: ['(?:Found|physicalType): (\w+)', data type is (\w+)]
  expected: ['(?:Expected|logicalType): (\w+(?:\([\d,]+\))?)', Expected Spark type (\w+)]
signatures:
  - says:
      - Parquet column cannot be converted
      - PARQUET_COLUMN_DATA_TYPE_MISMATCH
      - SchemaColumnConvertNotSupportedException
      - PARQUET_CONVERSION_FAILURE
      - Unable to create Parquet converter for
      - Failed merging schema
      - CANNOT_MERGE_SCHEMAS
      - AVRO_INCOMPATIBLE_READ_TYPE
      - Illegal Parquet type
      - PARQUET_TYPE_ILLEGAL
    shows: >-
      SparkException: Parquet column cannot be converted in file /lake/sales/a.parquet. Column: [till], Expected:
      string, Found: INT32
  - says:
      - 'UnsupportedOperationException: *parquet.column.values.dictionary'
      - 'UnsupportedOperationException: *AvroConverters$'
      - 'UnsupportedOperationException: *Converter$'
      - 'Unimplemented type:'
      - Mutable* cannot be cast to *Mutable
      - Writable cannot be cast to *Writable
    shows: >-
      UnsupportedOperationException:
      org.apache.parquet.column.values.dictionary.PlainValuesDictionary$PlainIntegerDictionary
  - says: [ClassCastException, UnsupportedOperationException]
    rank: hint
    with: [ParquetDecodingException, Can not read value at, Dictionary.decodeTo, PrimitiveConverter.add]
    unless: [is not a group]
    shows: |-
      ParquetDecodingException: Can not read value at 1 in block 0
      Caused by: java.lang.ClassCastException: java.lang.Integer cannot be cast to java.lang.Long
  - says:
      - Expected instance of group converter
      - Expected instance of primitive converter
      - The requested schema is not compatible with the file schema
      - 'ClassCastException: * is not a group'
    rank: hint
    rival: schema/list-layout
    fetch: >-
      Print the schema in the footer of an old file and of a new one (parquet-tools schema FILE), and compare the
      column.
    shows: 'ClassCastException: optional binary till (STRING) is not a group'
fixes:
  - text: For a widened number or a decimal, read without the vectorized reader.
    set:
      spark.sql.parquet.enableVectorizedReader: 'false'
  - text: >-
      Find the files that differ[, starting with {path},] and rewrite them with the table's type. Neither mergeSchema
      nor a cast in the query helps: the cast runs after the read.
    risk: disruptive
