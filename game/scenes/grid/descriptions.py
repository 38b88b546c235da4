"""What each agent, method and built-in world is, in a sentence or two."""

AGENTS = {
    "lms": "Waits for the end. Then it carries the reward-to-go back, and averages it into each "
    "state. Also called direct evaluation.",
    "mc": "First-visit Monte Carlo. Like LMS, but a state counts only once in an episode.",
    "td": "Temporal difference. After every step, it moves the state that it left a little "
    "towards the state that it reached.",
    "batch-td": "Goes over all the steps that it has seen, with TD's update, until nothing moves.",
    "adp": "Adaptive dynamic programming. It counts where each state leads, and solves that model "
    "exactly.",
    "q": "Learns what each action is worth in each state, counting on its best next action.",
    "sarsa": "Like Q-learning, but counts on the action that it really takes next, even a random "
    "one.",
    "dyna-q": "Q-learning that plans: after each real step, it learns again from some that it "
    "remembers.",
    "active-adp": "Counts where each action leads, and plans in that model.",
}

METHODS = {
    "values": "Each sweep gives every state the worth of its best action.",
    "evaluation": "Each sweep follows one policy: the best, the random one, or one that you paint.",
    "policies": "Evaluate a policy, improve it, and repeat until it no longer changes.",
}

WORLDS = {
    "random-walk": "The robot wanders until it meets +1 or −1.",
    "slippery": "The 4×3 world of the 3rd edition. It slips one time in five.",
    "slippery-4e": "The same, with rewards paid on arrival.",
    "discounted": "Steps are free, but a reward loses a tenth with each one.",
    "book": "The 4×3 world with an exit action. All values start at 0.",
    "bridge": "Is the far side worth the risk of a fall?",
    "discount-grid": "A near exit and a far one, along a row of bad ones.",
    "racing": "Cool, warm or overheated: a graph of three states.",
    "cs188-episodes": "Five states, A to E, to learn from four given episodes.",
    "sutton-3.5": "No end, two teleports, and a cost for hitting the edge.",
    "sutton-4.1": "Two corners end it, and every move costs 1.",
    "gambler": "How much to stake, to reach 100 with a bad coin?",
    "five-states": "The random walk from A to E, of Example 6.2.",
    "predictor": "Eight episodes on which Monte Carlo and TD disagree.",
    "windy": "The middle columns blow the robot upwards.",
    "cliff": "The short way runs along the edge, and a fall costs 100.",
    "dyna-maze": "One reward, at the far end. Planning spreads it quickly.",
    "frozen-lake": "On ice, only one move in three goes as meant.",
    "frozen-lake-8x8": "The larger lake, with ten holes.",
    "taxi": "Fetch a passenger and drop them off: 500 states, as a table.",
    "mitchell": "Figure 13.2: entering the goal pays 100.",
    "forest": "Let the trees grow and risk a fire, or cut them?",
    "maze": "A small reward nearby, and a large one far off.",
    "warehouse": "Our own floor, with a spill on the short way to the dock.",
}

REWARD_RULES = {
    "state": "paid in each cell",
    "exit": "an exit pays on leaving",
    "entry": "paid on arrival",
}
