id: run/small-files-read
title: The run read very many small files
category: input-config
explanation: >-
  Each file costs a listing entry, an open and often a footer read, whatever its size. On an object store those calls
  take longer than reading a small file does.
remedies:
  - Merge the files where they are written, or compact the table.
  - Read only the new files, and move or merge those that have been processed.
examples:
  - A scan of inbox read 6,000 files of 1.3 KiB on average
