// Boost.Graph on grids and on graphs: a compressed sparse row graph, a search that stops at the
// goal, and a reset of only the vertices that it touched.
#include "baseline.h"
#include "peers.h"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

namespace {

using vertex = uint32_t;
constexpr vertex no_vertex = std::numeric_limits<vertex>::max();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Weights are floats and sums are doubles, so sums are exact and rounding never reopens a vertex.
struct arc {
    float weight;
};

struct cell {
    int32_t x, y;
};

using csr_graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, arc,
                                                     boost::no_property, vertex, uint32_t>;

float diagonal_weight(float cost) {
    return static_cast<float>(std::sqrt(2.0) * cost);
}

class octile : public boost::astar_heuristic<csr_graph, double> {
  public:
    octile(const cell *places, cell target, float cheapest)
        : cells(places), goal(target), straight(cheapest), diagonal(diagonal_weight(cheapest)) {
    }

    double operator()(vertex v) const {
        int32_t dx = std::abs(cells[v].x - goal.x), dy = std::abs(cells[v].y - goal.y);
        return straight * std::abs(dx - dy) + diagonal * std::min(dx, dy);
    }

  private:
    const cell *cells;
    cell goal;
    double straight, diagonal;
};

class straight_line : public boost::astar_heuristic<csr_graph, double> {
  public:
    straight_line(const wend_vec *places, wend_vec target) : positions(places), goal(target) {
    }

    double operator()(vertex v) const {
        double x = positions[v].x - goal.x, y = positions[v].y - goal.y,
               z = positions[v].z - goal.z;
        return std::sqrt(x * x + y * y + z * z);
    }

  private:
    const wend_vec *positions;
    wend_vec goal;
};

// Throwing from the visitor is the documented way to stop a search.
struct arrival {};

class goal_visitor : public boost::default_astar_visitor {
  public:
    goal_visitor(std::vector<vertex> *list, vertex target) : touched(list), goal(target) {
    }

    void discover_vertex(vertex v, const csr_graph &) const {
        touched->push_back(v);
    }

    void examine_vertex(vertex v, const csr_graph &) const {
        if (v == goal)
            throw arrival();
    }

  private:
    std::vector<vertex> *touched;
    vertex goal;
};

struct arc_list {
    std::vector<std::pair<vertex, vertex>> ends; ///< Sorted by the first.
    std::vector<arc> arcs;
};

/// A graph and the scratch memory of its searches. Each returns the path's cost, or -1.
class searcher {
  public:
    searcher() = default;

    searcher(const arc_list &list, size_t count)
        : graph(boost::edges_are_sorted, list.ends.begin(), list.ends.end(), list.arcs.begin(),
                static_cast<vertex>(count)),
          parents(count, no_vertex), distances(count, infinity), ranks(count, infinity),
          colors(count, boost::white_color) {
    }

    template <class heuristic>
    double astar(vertex start, vertex goal, heuristic estimate) {
        ranks[start] = estimate(start);
        return run(start, goal, [&](goal_visitor visitor) {
            boost::astar_search_no_init(graph, start, estimate, visitor, parents.data(),
                                        ranks.data(), distances.data(),
                                        boost::get(&arc::weight, graph), colors.data(),
                                        boost::get(boost::vertex_index, graph), std::less<>(),
                                        std::plus<>(), infinity, 0.0);
        });
    }

    double dijkstra(vertex start, vertex goal) {
        // Its visitor finds get() only by argument, which a plain pointer does not allow.
        auto index = boost::get(boost::vertex_index, graph);
        auto distance_map = boost::make_iterator_property_map(distances.data(), index);
        return run(start, goal, [&](goal_visitor visitor) {
            boost::dijkstra_shortest_paths_no_init(
                graph, start, parents.data(), distance_map, boost::get(&arc::weight, graph), index,
                std::less<>(), std::plus<>(), 0.0, visitor, colors.data());
        });
    }

  private:
    template <class algorithm>
    double run(vertex start, vertex goal, algorithm search) {
        double cost = -1;
        path.clear();
        distances[start] = 0;
        try {
            search(goal_visitor(&touched, goal));
        } catch (const arrival &) {
            cost = distances[goal];
            for (vertex v = goal; v != start; v = parents[v])
                path.push_back(v);
            path.push_back(start);
            std::reverse(path.begin(), path.end());
        }
        for (vertex v : touched) {
            distances[v] = infinity;
            colors[v] = boost::white_color;
        }
        touched.clear();
        return cost;
    }

    csr_graph graph;
    std::vector<vertex> parents, touched, path;
    std::vector<double> distances, ranks;
    std::vector<boost::default_color_type> colors;
};

class grid_finder {
  public:
    grid_finder(int32_t columns, int32_t rows, const float *costs) : width(columns), height(rows) {
        for (int32_t y = 0; y < height; y++)
            for (int32_t x = 0; x < width; x++)
                add_cell({x, y}, costs[index_of(x, y)]);
        search = searcher(connect(costs), cells.size());
    }

    double find(cell from, cell to) {
        vertex start = vertex_at(from.x, from.y), goal = vertex_at(to.x, to.y);
        if (start == no_vertex || goal == no_vertex)
            return -1;
        return search.astar(start, goal, octile(cells.data(), to, cheapest));
    }

  private:
    size_t index_of(int32_t x, int32_t y) const {
        return static_cast<size_t>(y) * static_cast<size_t>(width) + static_cast<size_t>(x);
    }

    vertex vertex_at(int32_t x, int32_t y) const {
        return x < 0 || y < 0 || x >= width || y >= height ? no_vertex : vertices[index_of(x, y)];
    }

    void add_cell(cell place, float cost) {
        vertices.push_back(cost > 0 ? static_cast<vertex>(cells.size()) : no_vertex);
        if (cost > 0) {
            cells.push_back(place);
            cheapest = std::min(cheapest, cost);
        }
    }

    arc_list connect(const float *costs) const {
        arc_list list;
        for (cell from : cells)
            for (int32_t y = from.y - 1; y <= from.y + 1; y++)
                for (int32_t x = from.x - 1; x <= from.x + 1; x++) {
                    if ((x == from.x && y == from.y) || vertex_at(x, y) == no_vertex ||
                        vertex_at(x, from.y) == no_vertex || vertex_at(from.x, y) == no_vertex)
                        continue;
                    float cost = costs[index_of(x, y)];
                    list.ends.emplace_back(vertex_at(from.x, from.y), vertex_at(x, y));
                    list.arcs.push_back(
                        {x != from.x && y != from.y ? diagonal_weight(cost) : cost});
                }
        return list;
    }

    int32_t width, height;
    float cheapest = std::numeric_limits<float>::max();
    std::vector<cell> cells;
    std::vector<vertex> vertices;
    searcher search;
};

/// A vertex is the slot of a node.
class graph_finder {
  public:
    graph_finder(const wend_map *map, bool guided) {
        const wend_mover *mover = wend_map_default_mover(map);
        std::vector<wend_place> nodes(static_cast<size_t>(wend_graph_nodes(map, nullptr, 0)));
        wend_graph_nodes(map, nodes.data(), static_cast<int32_t>(nodes.size()));
        arc_list list;
        for (wend_place node : nodes) {
            int32_t count = wend_mover_neighbors(mover, node, nullptr, nullptr, 0);
            std::vector<wend_place> ends(static_cast<size_t>(count));
            std::vector<double> costs(ends.size());
            wend_mover_neighbors(mover, node, ends.data(), costs.data(), count);
            for (size_t i = 0; i < ends.size(); i++) {
                list.ends.emplace_back(node.x, ends[i].x);
                list.arcs.push_back({static_cast<float>(costs[i])});
            }
            if (guided)
                positions.push_back(wend_map_to_world(map, node));
        }
        search = searcher(list, nodes.size());
    }

    double find(vertex start, vertex goal) {
        return positions.empty()
                   ? search.dijkstra(start, goal)
                   : search.astar(start, goal, straight_line(positions.data(), positions[goal]));
    }

  private:
    std::vector<wend_vec> positions;
    searcher search;
};

void *create_finder(int32_t width, int32_t height, const float *costs) {
    return new grid_finder(width, height, costs);
}

double find_path(void *peer, int32_t start_x, int32_t start_y, int32_t goal_x, int32_t goal_y) {
    return static_cast<grid_finder *>(peer)->find({start_x, start_y}, {goal_x, goal_y});
}

double find_on_graph(void *baseline, wend_place start, wend_place goal) {
    return static_cast<graph_finder *>(baseline)->find(static_cast<vertex>(start.x),
                                                       static_cast<vertex>(goal.x));
}

template <class finder>
void destroy(void *state) {
    delete static_cast<finder *>(state);
}

} // namespace

const bench_peer bench_boost = {"Boost.Graph A*", 1, create_finder, find_path,
                                destroy<grid_finder>};

bench_baseline bench_boost_on_graph(const wend_map *graph, bool guided) {
    return {guided ? "Boost.Graph A*" : "Boost.Graph Dijkstra", new graph_finder(graph, guided),
            find_on_graph, destroy<graph_finder>};
}
