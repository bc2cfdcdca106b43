package dev.lakedoctor.table.folder;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import java.util.List;

/** Reads a folder of data files. */
public final class FolderReader implements Reader {
    @Override
    public String accepts() {
        return "a folder of data files";
    }

    @Override
    public int order() {
        return 70;
    }

    @Override
    public void read(List<Source> claimed, Intake intake) {
        throw new UnsupportedOperationException("it claims nothing yet");
    }
}
