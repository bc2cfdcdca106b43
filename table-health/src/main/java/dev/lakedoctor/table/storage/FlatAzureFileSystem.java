package dev.lakedoctor.table.storage;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystem;
import org.apache.hadoop.fs.azurebfs.AzureBlobFileSystemStore;
import org.apache.hadoop.fs.azurebfs.constants.FSOperationType;
import org.apache.hadoop.fs.azurebfs.contracts.exceptions.AbfsRestOperationException;
import org.apache.hadoop.fs.azurebfs.services.AbfsBlobClient;
import org.apache.hadoop.fs.azurebfs.services.AbfsHttpOperation;
import org.apache.hadoop.fs.azurebfs.services.VersionedFileStatus;
import org.apache.hadoop.fs.azurebfs.utils.DateTimeUtils;
import org.apache.hadoop.fs.azurebfs.utils.TracingContext;
import org.apache.hadoop.fs.azurebfs.utils.TracingHeaderFormat;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.functional.FutureIO;
import org.apache.hadoop.util.functional.RemoteIterators;

/**
 * ABFS on an account with no hierarchical namespace. There the connector writes a marker blob whenever it is asked for
 * the status of a folder that has none, or to open one, and no setting stops it. So it is never asked.
 */
final class FlatAzureFileSystem extends FilterFileSystem {
    private final AbfsBlobClient client;

    private FlatAzureFileSystem(FileSystem files, AbfsBlobClient client) {
        super(files);
        this.client = client;
    }

    static FileSystem wrapIfFlat(FileSystem files) {
        return files instanceof AzureBlobFileSystem azure
                        && azure.getAbfsStore().getClient() instanceof AbfsBlobClient client
                ? new FlatAzureFileSystem(files, client)
                : files;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        if (path.isRoot()) {
            return fs.getFileStatus(path);
        }
        String name = path.toUri().getPath();
        TracingContext tracing =
                new TracingContext("", "", FSOperationType.GET_FILESTATUS, TracingHeaderFormat.ALL_ID_FORMAT, null);
        try {
            return statusOf(
                    path, client.getPathStatus(name, tracing, null, false).getResult());
        } catch (AbfsRestOperationException failure) {
            if (failure.getStatusCode() == HTTP_NOT_FOUND && client.isNonEmptyDirectory(name, tracing)) {
                return new FileStatus(0, true, 1, 0, 0, path);
            }
            throw failure;
        }
    }

    @Override
    public FSDataInputStream open(Path path, int bufferSize) throws IOException {
        FileStatus status = getFileStatus(path);
        if (status.isDirectory()) {
            throw new FileNotFoundException(path + " is a folder");
        }
        return FutureIO.awaitFuture(fs.openFile(path).withFileStatus(status).build());
    }

    /** The connector's iterator takes an empty page for a missing folder, and repeats a folder that two pages share. */
    @Override
    public RemoteIterator<FileStatus> listStatusIterator(Path folder) throws IOException {
        return RemoteIterators.remoteIteratorFromArray(fs.listStatus(folder));
    }

    /** Of the one class that the connector opens a file by without asking for its status again. */
    private FileStatus statusOf(Path path, AbfsHttpOperation blob) {
        return new VersionedFileStatus(
                "",
                "",
                FsPermission.getFileDefault(),
                false,
                Long.parseLong(blob.getResponseHeader("Content-Length")),
                client.checkIsDir(blob),
                1,
                0,
                DateTimeUtils.parseLastModifiedTime(blob.getResponseHeader("Last-Modified")),
                path,
                AzureBlobFileSystemStore.extractEtagHeader(blob),
                null);
    }
}
