from giramazzo.policy import Policy, lowest


def turn(view):
    legal = view.legal
    if view.parameters.keen > 0:
        return lowest(legal.take_three or legal.take_two or legal.sell_pair or legal.all)
    return lowest(legal.take_one or legal.all)


learner = Policy(turn=turn, parameters={"keen": -0.1})
