"""The twin of Bank.java. For each number of customers that it reads, it prints how many are served."""

import math
import sys

import simpy

MODULUS = 2**31 - 1


def play(customers):
    env = simpy.Environment()
    tellers = simpy.Resource(env, 3)
    dice = 1
    served = 0

    def exponential(mean):
        nonlocal dice
        dice = dice * 16807 % MODULUS
        return -mean * math.log(dice / MODULUS)

    def customer(patience, service):
        nonlocal served
        with tellers.request() as turn:
            if turn in (yield turn | env.timeout(patience)):
                yield env.timeout(service)
                served += 1

    def door():
        for _ in range(customers):
            env.process(customer(exponential(120), exponential(150)))
            yield env.timeout(exponential(60))

    env.process(door())
    env.run()
    return served


for line in sys.stdin:
    print(play(int(line)), flush=True)
