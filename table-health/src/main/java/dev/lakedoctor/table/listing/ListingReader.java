package dev.lakedoctor.table.listing;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import java.util.List;

/** Reads a listing of .hoodie. */
public final class ListingReader implements Reader {
    @Override
    public String accepts() {
        return "a listing of .hoodie";
    }

    @Override
    public int order() {
        return 40;
    }

    @Override
    public void read(List<Source> claimed, Intake intake) {
        throw new UnsupportedOperationException("it claims nothing yet");
    }
}
