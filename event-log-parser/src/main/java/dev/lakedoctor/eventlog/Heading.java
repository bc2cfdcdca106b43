package dev.lakedoctor.eventlog;

import dev.lakedoctor.core.evidence.Intake;
import dev.lakedoctor.core.evidence.Progress;
import dev.lakedoctor.core.text.Secrets;
import dev.lakedoctor.core.text.Words;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Whose log this is, from its first events. It spares reading the logs of applications that were not asked for. */
final class Heading implements Listener {
    private static final int MOST_EVENTS = 2_000;
    private static final Set<String> UNWANTED = Set.of("Hadoop Properties", "System Properties", "Classpath Entries");

    private String id;
    private String name = "";
    private int events;
    private boolean found;

    private Heading(String id) {
        this.id = id;
    }

    static Heading of(EventLog log, Intake intake) {
        Heading heading = new Heading(log.id());
        log.play(heading, intake, Progress.IGNORE);
        return heading;
    }

    /** The application's id, or for a log without one its file's name. */
    String id() {
        return id;
    }

    String name() {
        return name;
    }

    @Override
    public @Nullable Set<String> unwantedFields(String kind) {
        events++;
        return kind.equals("SparkListenerApplicationStart") || kind.equals("SparkListenerEnvironmentUpdate")
                ? UNWANTED
                : null;
    }

    @Override
    public void event(String kind, Node event) {
        found = kind.equals("SparkListenerApplicationStart");
        String given =
                found ? event.text("App ID") : event.node("Spark Properties").text("spark.app.id");
        id = given.isEmpty() ? id : Words.clip(given, Texts.NAME);
        name = Words.clip(Secrets.mask(Texts.rough(event.text("App Name"), 80)), 80);
    }

    @Override
    public void task(TaskEvent event) {
        events++;
    }

    @Override
    public boolean satisfied() {
        return found || events > MOST_EVENTS;
    }
}
