package dev.lakedoctor.core.facts.table;

import dev.lakedoctor.core.text.Labelled;

/** Why a table's path holds no table to read. */
public enum TableLoss implements Labelled {
    /** The storage answers that its folder does not exist. */
    FOLDER,
    /** Its format's metadata folder is gone or empty. */
    METADATA,
    /** Its metadata folder is there, but holds none of the commits that wrote its data files. */
    HISTORY,
    /** It holds no data file, and no commit removed them. */
    DATA_FILES,
    /** Its metadata is gone, and a job has since written plain files there. */
    OVERWRITTEN,
    /** The metadata file that its catalog names as current does not exist. */
    METADATA_FILE
}
