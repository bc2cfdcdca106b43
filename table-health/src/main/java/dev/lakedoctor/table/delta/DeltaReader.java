package dev.lakedoctor.table.delta;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import java.util.List;

/** Reads a Delta table. */
public final class DeltaReader implements Reader {
    @Override
    public String accepts() {
        return "a Delta table";
    }

    @Override
    public int order() {
        return 12;
    }

    @Override
    public void read(List<Source> claimed, Intake intake) {
        throw new UnsupportedOperationException("it claims nothing yet");
    }
}
