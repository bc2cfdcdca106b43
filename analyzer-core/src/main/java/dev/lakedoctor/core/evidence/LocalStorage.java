package dev.lakedoctor.core.evidence;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The local disk. A listing follows links to files but leaves out links to folders, which could lead in circles. */
public final class LocalStorage implements Storage {
    @Override
    public boolean serves(String scheme) {
        return scheme.equals(Location.LOCAL);
    }

    @Override
    public Optional<FileInfo> stat(Location location) throws IOException {
        try {
            return Optional.of(describe(location, Files.readAttributes(path(location), BasicFileAttributes.class)));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        }
    }

    @Override
    public List<FileInfo> list(Location folder) throws IOException {
        List<FileInfo> found = new ArrayList<>();
        list(folder, found::add);
        return found;
    }

    @Override
    public void list(Location folder, Consumer<FileInfo> each) throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path(folder))) {
            for (Path child : children) {
                try {
                    Location location = new Location(child.toString());
                    BasicFileAttributes own =
                            Files.readAttributes(child, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
                    if (own.isRegularFile() || own.isDirectory()) {
                        each.accept(describe(location, own));
                    } else if (Files.isRegularFile(child)) {
                        stat(location).ifPresent(each);
                    }
                } catch (NoSuchFileException removedMeanwhile) {
                    // A live table changes while it is listed.
                }
            }
        }
    }

    @Override
    public InputStream open(Location file) throws IOException {
        return Files.newInputStream(path(file));
    }

    @Override
    public InputStream open(Location file, long offset) throws IOException {
        return Channels.newInputStream(Files.newByteChannel(path(file)).position(offset));
    }

    /** A table's metadata can name what no file may be called. */
    private static Path path(Location location) throws NoSuchFileException {
        try {
            return Path.of(location.value());
        } catch (InvalidPathException impossible) {
            throw new NoSuchFileException(location.value());
        }
    }

    private static FileInfo describe(Location location, BasicFileAttributes attributes) {
        return new FileInfo(
                location,
                attributes.isDirectory(),
                attributes.size(),
                attributes.lastModifiedTime().toInstant());
    }
}
