package percap.bench;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.SolverType;
import java.io.IOException;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ojalgo.optimisation.Expression;
import org.ojalgo.optimisation.ExpressionsBasedModel;
import org.ojalgo.optimisation.Optimisation;
import org.ojalgo.optimisation.Variable;

/** The peers on the JVM, with the arguments and the output of {@code percap_bench.peers.native}. */
public final class JavaPeer {
  private JavaPeer() {}

  public static void main(String[] arguments) throws IOException {
    System.setProperty("shut.up.ojAlgo", "true");
    Linear.disableDebugOutput();
    int rows = Integer.parseInt(arguments[2]);
    int columns = Integer.parseInt(arguments[3]);
    List<DoubleBuffer> instances = RowFile.read(arguments[1], rows, columns);
    solve(arguments[0], instances.getFirst(), rows, columns); // Warms the JVM.
    for (DoubleBuffer entries : instances) {
      long start = System.nanoTime();
      double[] weights = solve(arguments[0], entries, rows, columns);
      double seconds = 1e-9 * (System.nanoTime() - start);
      System.out.println("[" + seconds + ", " + Arrays.toString(weights) + "]");
    }
  }

  private static double[] solve(String peer, DoubleBuffer entries, int rows, int columns) {
    return switch (peer) {
      case "ojAlgo" -> byOjAlgo(entries, rows, columns);
      case "liblinear" -> byLiblinear(entries, rows, columns);
      default -> throw new IllegalArgumentException(peer + " is neither ojAlgo nor liblinear");
    };
  }

  /** Maximises t subject to X w >= t and |w_j| <= 1. */
  private static double[] byOjAlgo(DoubleBuffer entries, int rows, int columns) {
    ExpressionsBasedModel model = new ExpressionsBasedModel();
    for (int j = 0; j < columns; j++) {
      model.addVariable().lower(-1).upper(1);
    }
    Variable least = model.addVariable().lower(0).weight(1);
    for (int i = 0; i < rows; i++) {
      Expression field = model.addExpression().lower(0).set(least, -1);
      for (int j = 0; j < columns; j++) {
        field.set(j, entries.get(i * columns + j));
      }
    }
    Optimisation.Result result = model.maximise();
    return IntStream.range(0, columns).mapToDouble(result::doubleValue).toArray();
  }

  /** A support vector machine with a nearly hard margin. Every other row is negated, as a class. */
  private static double[] byLiblinear(DoubleBuffer entries, int rows, int columns) {
    var problem = new de.bwaldvogel.liblinear.Problem();
    problem.l = rows;
    problem.n = columns;
    problem.bias = -1;
    problem.y = IntStream.range(0, rows).mapToDouble(i -> i % 2 == 0 ? 1 : -1).toArray();
    problem.x = new Feature[rows][columns];
    for (int i = 0; i < rows; i++) {
      for (int j = 0; j < columns; j++) {
        problem.x[i][j] = new FeatureNode(j + 1, problem.y[i] * entries.get(i * columns + j));
      }
    }
    return Linear.train(problem, new Parameter(SolverType.L2R_L2LOSS_SVC, 1e6, 1e-9))
        .getFeatureWeights();
  }
}
