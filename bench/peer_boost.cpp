// Boost.Graph's A* as a peer: a compressed sparse row graph of the open cells, a search that stops
// at the goal, and a reset of only the vertices that it touched.
#include "peers.h"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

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

class boost_finder {
  public:
    boost_finder(int32_t columns, int32_t rows, const float *costs) : width(columns), height(rows) {
        for (int32_t y = 0; y < height; y++)
            for (int32_t x = 0; x < width; x++)
                add_cell({x, y}, costs[index_of(x, y)]);
        connect(costs);
        distances.assign(cells.size(), infinity);
        ranks.assign(cells.size(), infinity);
        parents.assign(cells.size(), no_vertex);
        colors.assign(cells.size(), boost::white_color);
    }

    double find(cell from, cell to) {
        vertex start = vertex_at(from.x, from.y), goal = vertex_at(to.x, to.y);
        if (start == no_vertex || goal == no_vertex)
            return -1;
        double cost = -1;
        path.clear();
        if (search(start, goal)) {
            cost = distances[goal];
            for (vertex v = goal; v != start; v = parents[v])
                path.push_back(cells[v]);
            path.push_back(from);
            std::reverse(path.begin(), path.end());
        }
        for (vertex v : touched) {
            distances[v] = infinity;
            colors[v] = boost::white_color;
        }
        touched.clear();
        return cost;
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

    void connect(const float *costs) {
        std::vector<std::pair<vertex, vertex>> ends;
        std::vector<arc> arcs;
        for (cell from : cells)
            for (int32_t y = from.y - 1; y <= from.y + 1; y++)
                for (int32_t x = from.x - 1; x <= from.x + 1; x++) {
                    if ((x == from.x && y == from.y) || vertex_at(x, y) == no_vertex ||
                        vertex_at(x, from.y) == no_vertex || vertex_at(from.x, y) == no_vertex)
                        continue;
                    float cost = costs[index_of(x, y)];
                    ends.emplace_back(vertex_at(from.x, from.y), vertex_at(x, y));
                    arcs.push_back({x != from.x && y != from.y ? diagonal_weight(cost) : cost});
                }
        graph = csr_graph(boost::edges_are_sorted, ends.begin(), ends.end(), arcs.begin(),
                          static_cast<vertex>(cells.size()));
    }

    bool search(vertex start, vertex goal) {
        octile estimate(cells.data(), cells[goal], cheapest);
        distances[start] = 0;
        ranks[start] = estimate(start);
        try {
            boost::astar_search_no_init(graph, start, estimate, goal_visitor(&touched, goal),
                                        parents.data(), ranks.data(), distances.data(),
                                        boost::get(&arc::weight, graph), colors.data(),
                                        boost::get(boost::vertex_index, graph), std::less<>(),
                                        std::plus<>(), infinity, 0.0);
        } catch (const arrival &) {
            return true;
        }
        return false;
    }

    int32_t width, height;
    float cheapest = std::numeric_limits<float>::max();
    csr_graph graph;
    std::vector<cell> cells, path;
    std::vector<vertex> vertices, parents, touched;
    std::vector<double> distances, ranks;
    std::vector<boost::default_color_type> colors;
};

void *create_finder(int32_t width, int32_t height, const float *costs) {
    return new boost_finder(width, height, costs);
}

double find_path(void *peer, int32_t start_x, int32_t start_y, int32_t goal_x, int32_t goal_y) {
    return static_cast<boost_finder *>(peer)->find({start_x, start_y}, {goal_x, goal_y});
}

void destroy_finder(void *peer) {
    delete static_cast<boost_finder *>(peer);
}

} // namespace

const bench_peer bench_boost = {"Boost.Graph A*", 1, create_finder, find_path, destroy_finder};
