package percap.io.hdf5;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import percap.io.BadFile;
import percap.io.array.Array;
import percap.io.array.ArrayFile;
import percap.io.array.ArrayNames;
import percap.io.array.Storage;

/** Lists the arrays of an HDF5 file, which may be one of netCDF-4, AnnData or MAT v7.3. */
public final class Hdf5 {
  private static final Pattern DIGITS = Pattern.compile("\\d+");

  /** Where MATLAB keeps the contents of cells and objects. */
  private static final List<String> HIDDEN = List.of("#refs#", "#subsystem#");

  private final Hdf5File file;
  private final List<Array> arrays = new ArrayList<>();
  private final List<Array> parts = new ArrayList<>();
  private final Map<String, String> links = new HashMap<>();
  private final Map<Long, String> groups = new HashMap<>();
  private boolean matlab;
  private boolean netCdf;

  private Hdf5(Hdf5File file) {
    this.file = file;
  }

  public static ArrayFile open(Path file, Path path, Storage storage) {
    return Hdf5File.read(file, path, storage, open -> new Hdf5(open).list());
  }

  private ArrayFile list() {
    Hdf5Object root = new Hdf5Object(file, file.root());
    netCdf = NetCdf.marks(root.attributes());
    groups.put(root.address, "");
    addMembers("", root, arrays);
    arrays.sort(Comparator.comparing(array -> padded(array.name())));
    String format = matlab ? "MAT v7.3" : netCdf ? "netCDF-4" : "HDF5";
    return new ArrayFile(format, new ArrayNames(file.name, arrays, parts, links));
  }

  /** Puts layer2 before layer10. */
  private static String padded(String name) {
    return DIGITS
        .matcher(name)
        .replaceAll(
            digits -> "0".repeat(Math.max(0, 20 - digits.group().length())) + digits.group());
  }

  private void addMembers(String prefix, Hdf5Object group, List<Array> into) {
    if (!group.isGroup()) {
      throw new IllegalStateException("a group lacks its list of members");
    }
    group
        .links()
        .forEach((member, link) -> {
          String name = prefix + NetCdf.variableName(member);
          switch (link) {
            case Hdf5Object.Hard(long address) -> {
              if (!HIDDEN.contains(name)) {
                add(name, address, into);
              }
            }
            case Hdf5Object.Soft(String path) ->
                links.put(name, path.startsWith("/") ? path : prefix + path);
            case Hdf5Object.External(String other) ->
                into.add(
                    Array.unusable(
                        name,
                        "is a link to the file %s, and such links are not followed; name that file, as the data or with `labels`"
                            .formatted(BadFile.quote(other)),
                        true));
          }
        });
  }

  private void add(String name, long address, List<Array> into) {
    try {
      Hdf5Object object = new Hdf5Object(file, address);
      if (object.isGroup()) {
        addGroup(name, object, into);
      } else if (object.message(Hdf5Object.DATASPACE).isPresent()
          || object.message(Hdf5Object.LAYOUT).isPresent()) {
        addDataset(name, object, into);
      } else {
        object.required(Hdf5Object.DATATYPE);
        parts.add(Array.unusable(name, "is a named type, which has no entries", false));
      }
    } catch (RuntimeException e) {
      into.add(Array.failed(file.name, name, e));
    }
  }

  private void addGroup(String name, Hdf5Object group, List<Array> into) {
    String first = groups.putIfAbsent(group.address, name);
    if (first != null) {
      links.put(name, first);
      return;
    }
    Hdf5Attributes attributes = group.attributes();
    matlab |= Mat73.marks(attributes);
    Optional<Array> whole =
        Mat73.ofGroup(name, group, attributes).or(() -> AnnData.ofGroup(name, group, attributes));
    if (whole.isEmpty()) {
      addMembers(name + "/", group, into);
      parts.add(ArrayNames.group(name));
    } else {
      into.add(whole.get());
      AnnData.codes(name, group, attributes)
          .ifPresentOrElse(parts::addAll, () -> addMembers(name + "/", group, parts));
    }
  }

  private void addDataset(String name, Hdf5Object object, List<Array> into) {
    Hdf5Attributes attributes = object.attributes();
    if (Mat73.marks(attributes)) {
      matlab = true;
      into.add(Mat73.ofDataset(name, object, attributes));
    } else if (!NetCdf.isBareDimension(attributes)) {
      Array array =
          AnnData.ofDataset(name, object, attributes)
              .orElseGet(() ->
                  netCdf || NetCdf.isVariable(object, attributes)
                      ? NetCdf.variable(name, object, attributes)
                      : Hdf5Arrays.of(name, object));
      into.add(array);
    }
  }
}
