package dev.lakedoctor.web.owners;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.text.Words;
import dev.lakedoctor.web.storage.StorageRoots;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.PatternMatchUtils;

/**
 * Gives an owner to the jobs and tables that meet all of its conditions. In a condition, {@code *} stands for any text.
 *
 * @param owner if absent, the owner is the value of {@code property}
 * @param path a folder, which also matches all that lies below it
 * @param property a Spark property that must be set
 * @param value what that property must be set to
 */
record OwnerRule(
        @Nullable String owner,
        @Nullable String name,
        @Nullable String user,
        @Nullable String queue,
        @Nullable String path,
        @Nullable String property,
        @Nullable String value) {
    private static final int LONGEST_OWNER = 100;

    OwnerRule {
        if (Stream.of(owner, name, user, queue, path, property, value)
                .anyMatch(text -> text != null && text.isBlank())) {
            throw new BadInputException(
                    "A rule of lakedoctor.owners.rules has a blank field. Fill it in, or leave it out.");
        }
        if (property == null && (owner == null || value != null)) {
            throw new BadInputException(
                    owner == null
                            ? "Each of lakedoctor.owners.rules needs an owner, or a property whose value is the owner."
                            : "The owner rule for '" + owner + "' has a value, but no property to compare it with.");
        }
        if (owner != null && !owner.equals(asOwner(owner))) {
            throw new BadInputException("An owner's name is one line of at most " + LONGEST_OWNER
                    + " characters, with no space at its ends: '" + asOwner(owner) + "'.");
        }
        path = path == null ? null : withSlash(path.startsWith("*") ? path : StorageRoots.place(path)) + "*";
    }

    /** The owner that it gives to a job or table of this name and at these places, if it matches. */
    Optional<String> ownerOf(String subject, List<String> places, Submission submission) {
        String set = property == null ? null : submission.properties().get(property);
        boolean matches = matches(name, subject)
                && matches(user, submission.user())
                && matches(queue, submission.queue().orElse(""))
                && (path == null || places.stream().anyMatch(place -> matches(path, withSlash(place))))
                && (property == null || (set != null && matches(value, set)));
        if (!matches || owner != null) {
            return Optional.ofNullable(matches ? owner : null);
        }
        return Optional.ofNullable(set)
                .filter(text -> !text.contains(Secrets.MASK))
                .map(OwnerRule::asOwner)
                .filter(text -> !text.isEmpty());
    }

    private static boolean matches(@Nullable String pattern, String text) {
        return pattern == null || (!text.isEmpty() && PatternMatchUtils.simpleMatch(pattern, text));
    }

    private static String asOwner(String text) {
        return Words.clip(text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ").strip(), LONGEST_OWNER);
    }

    private static String withSlash(String folder) {
        return folder.endsWith("/") ? folder : folder + "/";
    }
}
