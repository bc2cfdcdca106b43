package dev.lakedoctor.table.hudi.read;

import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.facts.table.hudi.Action;
import dev.lakedoctor.core.facts.table.hudi.State;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One file of a timeline.
 *
 * @param completion the completion time that its name holds, from table version 8
 * @param action as the name spells it
 */
public record InstantFile(
        Source source, String time, @Nullable String completion, Action action, State state) {
    private static final Map<String, Action> ACTIONS = Map.ofEntries(
            Map.entry("commit", Action.COMMIT),
            Map.entry("deltacommit", Action.DELTA_COMMIT),
            Map.entry("replacecommit", Action.REPLACE_COMMIT),
            Map.entry("clustering", Action.CLUSTERING),
            Map.entry("compaction", Action.COMPACTION),
            Map.entry("logcompaction", Action.LOG_COMPACTION),
            Map.entry("clean", Action.CLEAN),
            Map.entry("rollback", Action.ROLLBACK),
            Map.entry("restore", Action.RESTORE),
            Map.entry("savepoint", Action.SAVEPOINT),
            Map.entry("indexing", Action.INDEXING));

    /** A running copy-on-write commit is a bare {@code T.inflight}. */
    private static final Pattern NAME = Pattern.compile("(\\d{3,30})(?:_(\\d{3,30}))?(?=\\.)(?:\\.("
            + String.join("|", ACTIONS.keySet()) + "))?(?:\\.(requested|inflight))?");

    /** Whether a file of this name belongs to a timeline. */
    public static boolean isNamed(String name) {
        return NAME.matcher(name).matches();
    }

    /** The action that a file's name or the archive spells so. */
    static @Nullable Action actionNamed(String name) {
        return ACTIONS.get(name);
    }

    static Optional<InstantFile> of(Source file) {
        Matcher name = NAME.matcher(file.fileName());
        if (file.isFolder() || !name.matches()) {
            return Optional.empty();
        }
        State state = name.group(4) == null
                ? State.COMPLETED
                : name.group(4).equals("inflight") ? State.INFLIGHT : State.REQUESTED;
        Action action = name.group(3) == null ? Action.COMMIT : ACTIONS.getOrDefault(name.group(3), Action.COMMIT);
        return Optional.of(new InstantFile(file, name.group(1), name.group(2), action, state));
    }

    /** The same for every file of one instant, though its action's name may change as it completes. */
    String instantKey() {
        return time + " " + (action.isCommit() ? Action.COMMIT : action);
    }
}
