package dev.lakedoctor.table.iceberg;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import java.util.List;

/** Reads an Iceberg table. */
public final class IcebergReader implements Reader {
    @Override
    public String accepts() {
        return "an Iceberg table";
    }

    @Override
    public int order() {
        return 11;
    }

    @Override
    public void read(List<Source> claimed, Intake intake) {
        throw new UnsupportedOperationException("it claims nothing yet");
    }
}
