package dev.lakedoctor.core.settings;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import java.util.List;

/** Reads writer settings or hoodie.properties. */
public final class SettingsReader implements Reader {
    @Override
    public String accepts() {
        return "writer settings or hoodie.properties";
    }

    @Override
    public int order() {
        return 60;
    }

    @Override
    public void read(List<Source> claimed, Intake intake) {
        throw new UnsupportedOperationException("it claims nothing yet");
    }
}
